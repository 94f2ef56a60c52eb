"""The screens of Codenames in `/help`. Pictures shares all but the first."""

GUIDE = """\
Find your team's words before the other team finds theirs.
1. Your **spymaster** sees the key, and gives a clue and a count: OCEAN 2.
2. **Pick** what it means, by buttons, menu or reactions: at least one word, at most the count \
plus one.
3. Their word or a ⬜ bystander ends your turn. The 💀 assassin loses.

**Play** starts at once, with the AI's clues; **Peek** shows what one meant. With friends, play in \
teams, or together in **Duet**."""

TOPICS = """
## Guessing
`start` takes a `timer`, which the host can **Pause**, and an `input`, which **More** changes:
- **buttons**: tap a card.
- **menu**: pick from a list. The table is one message, which is best on a phone.
- **reactions**: add a card's letter. If yours is already on it, remove it and add it again.

With teammates, a pick only **marks** the card, and any of you then presses **Reveal**. Pick it \
again, or remove your reaction, to take the mark back. **Pass** ends the turn.

In solo, **Peek** shows you in private what the clue meant, and your game then counts as assisted. \
To play in somebody else's game, press **Join**.

No picture of the board? **Board as text** has it all. If a pack says what its cards are, \
**Descriptions** or `describe` shows you.

## Spymaster
Take a spymaster's seat in the lobby, or `start` with `role:spymaster` to have the AI guess.
1. **My key** shows you, in private, whose each card is.
2. **Give clue** that links some of your cards and none of the rest, above all not the \
💀 assassin. The count says how many; 0 or unlimited lifts the cap on guesses.

A clue is one word or a name, such as NEW YORK; `start` with `relaxed:True` allows any phrase. It \
may not be a word on the board, or a form or part of one. The AI reads through typos. A picture \
comes from your hand, or from **Search**.

With words, **Hint** gives you the AI's ideas, and everybody is told. Once you have sat as \
spymaster, you cannot guess in that game.

## Duet
`start` with `mode:duet`. Two sides work together to find 15 ✅ agents in nine turns. The AI \
takes an empty side.
1. Each side has its own key, under **My key**. You take turns to **Give clue**.
2. The other side guesses as often as it likes, and **the giver's key judges**: an assassin on \
your key may be an agent on theirs.
3. A ⬜ bystander ends the turn, and the other side may still need that card. An 💀 assassin \
loses the game.

After the last turn comes **sudden death**: no clues, either side guesses, and one miss loses."""
