project = "Graph cuts"
html_static_path = ["_static"]
html_js_files = [("arcut/embed.js", {"type": "module"})]
