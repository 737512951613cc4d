"""What the HTML pages show beyond the narrative: the overview, the picture of a run, links and assets."""
