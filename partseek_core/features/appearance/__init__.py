"""The deep encoder, which describes what a part looks like. Only `siglip` and `precision` import PyTorch."""
