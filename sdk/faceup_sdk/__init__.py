"""What the kit knows of its own install: its version, and how to add what is missing."""

__version__ = "0.2.0"  # both distributions take theirs from here

__all__ = ["__version__"]
