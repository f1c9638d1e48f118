site_name: Graph cuts
# Instant navigation needs the site's real address.
site_url: !ENV [SITE_URL, 'http://127.0.0.1:8000/']
theme:
  name: material
  font: false
  custom_dir: overrides
  features: [navigation.instant]
  palette:
    - scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
