"""Assistant files, corpus readers, importers and scoring. Nothing here needs torch."""
