"""Parts that builders often have and that magmaboard has no table for, each with what to use in its place."""

import re

_ADVICE = {
    "mcp23017 expander": "MCP23017s go under [expanders]",
    "74hc165 shift_register shift_registers": "74HC165s go under [chain]",
    "mfrc522 rc522 rfid": "an MFRC522 goes under [pad], or one under each site under [readers]",
    "ws2812 ws2812b sk6812 neopixel neopixels": 'such a strip needs only [leds], with order = "grbw" if RGBW',
    "tmag5273": "a TMAG5273A under each square goes under [field]",
    "ssd1306 oled": "an SSD1306 on I2C goes under [display]",
    "pico rp2040 rp2350": "a Pico goes under [bridge], which may be empty",
    "reed reeds hall": "name the table for how the switches are wired: [matrix], [chain], [expanders] or [switches]",
    "mcp23008 mcp23s17 pcf8574 pcf8575 pca9555 tca9555": (
        "that expander is not supported: use MCP23017s under [expanders], or 74HC165s under [chain]"
    ),
    "74hc4067 cd74hc4067 74hc4051 mux multiplexer": (
        "multiplexers are not supported: wire the switches as a [matrix], or to 74HC165s under [chain]"
    ),
    "74hc595": "a 74HC595 is not supported for a matrix: wire the rows of a [matrix] straight to pins",
    "mcp3008 ads1115 adc ss49e drv5055": (
        "linear sensors and ADCs are not supported: use on/off switches, reeds or DRV5023s"
    ),
    "pn532 pn5180": "that reader is not supported: use an MFRC522 under [pad]",
    "apa102 dotstar sk9822 ws2801": "strips with a clock wire are not supported: use a WS2812B or SK6812 strip",
    "max7219 ht16k33": "LED matrix drivers are not supported: use a WS2812B or SK6812 strip",
    "sh1106 hd44780 lcd st7735 st7789 ili9341": "that display is not supported: use a 128×64 SSD1306 on I2C, or none",
    "arduino esp32": "the firmware runs on a Pico or a Pico 2: use one of those under [bridge]",
}
PARTS = {tuple(names.split()): advice for names, advice in _ADVICE.items()}
"""Each has a row under "Will my part work?" in docs/build-guide.md."""


def instead_of(table: str, key: str, value: object) -> str | None:
    """Say what to use, if a key that is not known, or its value, names one of these parts."""
    words = {key, *re.findall(r"[a-z0-9]+", f"{key} {value if isinstance(value, str) else ''}".lower())}
    if (table, key) == ("leds", "clock"):
        words.add("apa102")
    return next((advice for names, advice in PARTS.items() if words & set(names)), None)
