from agentlens.cli import main

# Spawned workers import this module again.
if __name__ == "__main__":
    main()
