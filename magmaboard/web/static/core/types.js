// The shapes that typed modules share. It holds no code.

/** @typedef {{ do: string, [field: string]: unknown }} Action */

/**
 * A button that the companion offers.
 * @typedef {object} Offer
 * @property {string} label
 * @property {Action} action
 * @property {boolean} primary
 * @property {string} [button] The board's button that does the same.
 * @property {string} [ask] A question to put before it is done.
 * @property {string} [in_menu] Its description, if it belongs in the menu.
 * @property {string} [group]
 * @property {boolean} [selected]
 */

/** @typedef {{ value: string, label: string, title: string, own?: boolean, design?: string }} Choice */

/**
 * @typedef {object} Form
 * @property {string} game
 * @property {string} view
 * @property {string} title
 * @property {string} about
 * @property {boolean} fits
 * @property {{ name: string, choices?: Choice[] }[]} fields
 * @property {{ name: string, title: string }[]} lessons
 * @property {Record<string, string>} first The options of a newcomer's first game.
 */

/**
 * A move that a tap on `first` begins. A tap on one of `then` tells it from others that begin there.
 * @typedef {{ move: string, first: string, then: string[], label?: string, brings?: string | null }} MoveChoice
 */

/**
 * What the hands of a simulated board are doing, and can be asked to do.
 * @typedef {object} ScreenView
 * @property {boolean} busy
 * @property {boolean} chore Whether the game waits for something that needs no decision.
 * @property {boolean} handled Whether somebody is moving the pieces by hand.
 * @property {boolean} companions_turn
 * @property {number} number Which move of the game the `choices` are for.
 * @property {MoveChoice[]} choices
 * @property {Record<string, string>} carries Where the move being made takes each piece.
 * @property {Record<string, string[]> | null} arrangement How the pieces will then stand.
 */

/** @typedef {{ pieces: Record<string, string>, stacks?: Record<string, number>, game: any }} Position */

/**
 * What a game adds to play on the screen.
 * @typedef {object} OnScreen
 * @property {string} [tip] What a tap does.
 * @property {string} [refusal] Why a tap does nothing.
 * @property {(view: View) => View} [shown]
 * @property {(action: Action) => boolean} [takes]
 * @property {() => unknown[]} [buttons]
 */

/**
 * @typedef {object} View
 * @property {boolean} owner
 * @property {boolean} unplugged Whether a simulated board's cable has been pulled.
 * @property {boolean} in_play Whether the open game has been begun and is not over.
 * @property {Offer[]} offers
 * @property {Offer[]} preferences
 * @property {boolean} halts Whether shutting down switches the computer off.
 * @property {string | null} unsaved What shutting down now would lose.
 * @property {Form[]} forms
 * @property {{ id: string, title: string, moves: number } | null} passed_over
 * @property {boolean} first_visit
 * @property {ScreenView} screen It is null on a real board.
 * @property {string} status
 * @property {string} words
 * @property {Record<string, string[]>} cues
 * @property {unknown[]} hands
 * @property {Record<string, number>} [stacks]
 * @property {Record<string, string>} pieces The kind on each site.
 * @property {Record<string, string>} wanted The kind that each site lit for a piece is waiting for.
 * @property {any} game Each game has its own keys.
 */

/**
 * @typedef {object} App
 * @property {View} view
 * @property {View | null} received The view as it came, before play on the screen has changed it.
 * @property {{ step?: () => unknown, onScreen?: OnScreen } | null} gameView
 * @property {(name: string) => Promise<any>} gameModule
 * @property {{ content: () => unknown } | null} modal
 * @property {import("../screen/screen.js").Screen} screen
 * @property {import("./voice.js").Voice} voice
 * @property {() => void} hush
 * @property {(action: Action) => Promise<any>} act
 * @property {(name: string, query?: Record<string, string>) => Promise<any>} download
 * @property {(name: string, file: Blob, query?: Record<string, string>) => Promise<any>} upload
 * @property {(title: string, content: () => unknown, options?: { wide?: boolean, ondismiss?: () => void }) => void} dialog
 * @property {() => void} closeDialog
 * @property {() => void} draw
 * @property {(text: string, options?: { bad?: boolean }) => void} say
 * @property {import("./speaker.js").Speaker} speaker
 */

export {};
