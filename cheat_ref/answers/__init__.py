"""Settling an argument: a question as people shout it, answered under the rules in force."""

from cheat_ref.answers.asking import ask
from cheat_ref.answers.response import Answer, Response

__all__ = ["Answer", "Response", "ask"]
