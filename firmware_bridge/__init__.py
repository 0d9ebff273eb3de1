"""The serial protocol, the host's end of it, and the firmware for the Pico."""
