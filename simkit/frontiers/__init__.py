"""New Frontiers."""

import lazy_loader

# The public names are in the `.pyi` file beside this one. Each is imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
