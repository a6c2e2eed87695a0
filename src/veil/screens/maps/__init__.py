"""Maps of stops and the links between them, drawn as SVG."""
