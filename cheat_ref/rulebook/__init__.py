"""The rules in words: narration, explanations, disputes and comparisons."""
