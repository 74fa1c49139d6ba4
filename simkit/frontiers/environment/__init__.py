"""Kernel code for agents. It is compiled apart, so that it cannot slow the rules."""
