"""The sample game's sound, synthesised from sines and noise."""
