"""Fitting the scorer behind `ask`, and the phrasings that it learns from."""
