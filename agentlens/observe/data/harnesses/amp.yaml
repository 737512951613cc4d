tools:
  handoff: finder librarian oracle
