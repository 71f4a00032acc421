"""SolidWorks parts and assemblies."""
