"""Reports as HTML, CSV, XLSX and images."""
