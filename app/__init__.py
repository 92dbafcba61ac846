"""Search, exact solvers and bot tournaments for Chinese card games and mahjong.

The names in `__all__` are the public interface. They are listed in `__init__.pyi` and load on first use, so
importing is instant.
"""

import lazy_loader

__version__ = "0.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
