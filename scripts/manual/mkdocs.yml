# The manual's site. build_manual in scripts/build.sh builds it, after the lessons.
site_name: ARC manual
site_description: How to use Adversarial Robust Cuts from the command line, Python, JavaScript and C++.
docs_dir: ../../docs
site_dir: ../../build/site/docs
hooks: [hooks.py]

theme:
  name: material
  custom_dir: theme
  font: false
  logo: assets/icon.svg
  favicon: assets/icon.svg
  features: [navigation.top, search.highlight]
  palette:
    - media: '(prefers-color-scheme: light)'
      scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: '(prefers-color-scheme: dark)'
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
extra_css: [manual.css]

plugins:
  # Punctuation parts words, so that `solve` finds `MaxFlow::solve(trace)`.
  - search: { separator: '[\s\-.,:;=/()\[\]{}<>&*"]+' }

markdown_extensions:
  - attr_list
  - def_list
  - pymdownx.arithmatex: { generic: true, inline_syntax: [dollar], block_syntax: [dollar] }
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      # The same anchors as a code host gives to headings.
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }

nav:
  - Home: index.md
  - Install: install.md
  - Tutorials:
      - tutorials/cut-out-a-photo.md
      - tutorials/learn-from-masks.md
      - tutorials/label-a-network.md
      - tutorials/tag-a-table.md
      - tutorials/embed-a-figure.md
  - Guides:
      - guides/tables.md
      - guides/fill.md
      - guides/graphs.md
      - guides/segment.md
      - guides/wrong-labels.md
      - guides/cuts.md
      - guides/command-line.md
      - guides/python.md
      - guides/javascript.md
      - guides/cpp.md
      - guides/lessons.md
      - guides/embedding.md
  - Reference:
      - Command: reference/command.md
      - Python: reference/python.md
      - JavaScript: reference/javascript.md
      - C++: reference/cpp.md
      - reference/formats.md
      - reference/glossary.md
  - Method:
      - method.md
      - classes.md
  - Measurements:
      - accuracy.md
      - speed.md
      - paper.md
  - Development:
      - walk-through.md
      - architecture.md
      - development.md
      - repository/CHANGELOG.md
