"""The net, its training and the searches that it guides, as kernel code."""
