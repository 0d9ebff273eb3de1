"""Every time and cost by which touches are judged. Times are in milliseconds, and the least cost is believed."""

HANDS = 2
MUDDLE = 3
"""This many colours off the board at once are too many for a check, so the lights sort them out."""
REACH = 2
"""How many sites apart a strong magnet, or a slow sensor, can show one piece twice. Usually they are neighbours."""

NOISE_MS = 12
"""A reading that is undone sooner than this was electrical noise. An 8 ms spike can be scanned as 11 ms long."""
BOUNCE_MS = 70
"""Changes closer together than this are not two touches. Touches 80 ms apart can be scanned 72 ms apart."""
QUICKEST_MS = 80
"""No hand makes two touches closer together than this."""
LONGEST_BOUNCE_MS = 100
"""An 80 ms bounce can be scanned as nearly this. A piece that is away for between the two limits has blinked."""
LONGEST_JOLT_MS = 160
"""The same bounce over a field sensor, which waits for the piece to be still before it names it."""
OVERLAP_MS = 220
"""How long a moving magnet can be felt on two sites at once: 200 ms, and a scan at each end. A piece that is on a
site for less than this may only be passing over it."""
READING_MS = 300
"""Nobody reads a new light and puts down the piece that it asks for sooner than this."""
CARRY_MS = 500
"""A piece that was lifted less than this ago is most likely still in the air."""
GRACE_MS, READER_GRACE_MS = 800, 1400
"""How long a mistake stands before the lights show it, so that a piece which only brushed a site has gone."""
PASSING_MS = 1000
"""A new piece may be slid about for this long before it counts as having stood, even with takebacks off."""
NOTICE_MS = 2000
"""A check that has been lit for this long has been seen, so playing on answers it."""
FLICKERS, FLICKER_MS = 24, 10_000
"""A rocking magnet comes to rest in fewer changes than this, and no hand works one site so long."""

ENDED = -0.1
"""A turn that the sensors saw end. It is below zero, so that a later slip never favours the turn still being open."""
HAIR = 0.01
"""Only orders readings that are otherwise alike, such as by how many pieces have yet to be lifted."""
PASSED = OVERTAKEN = 0.1
"""A piece passed over a site, or the next move began before this one's end was seen."""
CROSSED = 0.15
"""A piece was held up while another was placed, or a second is being set straight."""
SLID = 0.2
"""A piece slid to a site, when one in the hand could have landed there."""
PUT_BACK = 0.3
"""A piece came down where it began. It happens, but a lift is more often part of a move."""
REPLACED_FIRST = 0.31
"""A move began with pieces being replaced. One such piece was more likely set straight, and two were not."""
LIFTED_LATE = 0.35
"""A piece of a take left after a rest, or after the next turn's landed. If it comes back, ``PUT_BACK`` is cheaper."""
TAKEN_UP = 0.38
"""A placed piece was lifted for another site. It is dearer than ``CROSSED`` and ``LIFTED_LATE``, unlike ``PASSED``."""
TWINS = 0.4
"""Two pieces of one kind stood in for each other."""
EXCHANGED_IN_BUMP = CLOSED = 0.45
"""A blink among others was two hands, or a turn that has ended is still open."""
FAR_FETCHED = 0.5
"""A verdict that costs this much is passed over while the lights lead a repair."""
STRAIGHTENED = TAKEN_BACK = FAR_FETCHED
"""A placed piece is off the board for no reason, or a move was taken back by hand."""
NEIGHBOUR_LIFTED = 0.53
"""A placed piece's neighbour left at once, for no move. With ``STRAIGHTENED`` it is dearer than ``UNLIKELY``."""
NEAR_TIE, NEAR_MISTAKE = 0.7, 0.4
"""A rival game, or a mistake, that trails by no more than this and leaves other pieces somewhere raises a check."""
UNLIKELY = 1.0
"""The next player began before a turn was plainly over."""
SLID_SLOWLY = 1.15
"""As ``SLID``, but the old site was slow to let go, so a plain reading of a landing and a lift comes first."""
SHORTCUT, TAKING_BACK, SHORTCUT_BACK = 1.3, 1.35, 1.45
"""One piece stood for two of its colour, a takeback is unfinished, or both. Going on counts before going back."""
NONSENSE = 1.5
"""A touch left the pieces as no move does."""
HOPELESS = 5.0
"""A possibility that trails by more than this is dropped."""
