"""Groups of interchangeable parts with different part numbers, derived from what one caller may see."""
