"""The environment behind the interfaces of other libraries, which are extras."""
