"""Mathematics in one formal language, with one small kernel."""
