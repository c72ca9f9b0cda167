"""Paravent: the Django project and its apps."""
