"""How large things may be. Each limit is well above real use, and past it the refusal is immediate."""

DICE = 1_000
SIDES = 1_000
MAP_SIDE = 200
SHIPS = 100
CREW = 100
WEAPONS = 60
HAZARDS = 2_000
MARKERS = 500
NAME = 80
TEXT = 10_000
NUMBER = 1_000_000
SPEED = 100
FILE_BYTES = 8 * 2**20
SAVE_BYTES = 64 * 2**20  # an encounter read from disk, which no websocket has to carry
UNDO_STEPS = 500
RECAP_ROUNDS = 100
RUNS = 1_000_000
FORECAST_ROUNDS = 200
