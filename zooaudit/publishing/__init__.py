"""What readers see: the report, the site, the exported bag, and the demo."""
