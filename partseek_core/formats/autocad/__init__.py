"""Readers of DXF and DWG drawings. Both formats are loaded as an ezdxf document, which `layouts` converts to sheets."""
