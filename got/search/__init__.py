"""The Graph of Thought method: build the graph backward, update the conditions, trace the derivation."""
