site_name: Recallboard
docs_dir: site_src
theme:
  name: material
  custom_dir: theme_overrides
  font: false
