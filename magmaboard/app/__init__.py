"""One running companion: its session, its step, its event loop, its recorder and its searcher."""
