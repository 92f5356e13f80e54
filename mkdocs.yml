# Recallboard takes its frame from these settings. In this folder, `mkdocs build` and `mkdocs serve` show the example team.
site_name: Recallboard
docs_dir: site_src
theme:
  name: material
  custom_dir: theme_overrides
  font: false
plugins:
  - recallboard:
      paths: [examples/team]
      standalone: true
