riffle-exercise: 1
id: false-selection
title: Selection that is not there
minutes: 15
goal: Learn what uneven measurement does to a selection gradient, whether from BLUPs or from raw means.
story: |
  For ten years, a team has tested the boldness of ${animals} great tits. Each bird is tested in its first year, and
  again in any later year when it is caught, which happens ${percent(recapture)} of the time. One test is a noisy
  measure: its repeatability is ${repeatability}.

  Mia scores each bird by its *raw mean*. Tom uses its *BLUP*, which shrinks that mean towards the average, the more
  so the fewer the tests. Each regresses lifetime offspring on the score and its square. Neither knows that in this
  population boldness has no effect on fitness at all.

variants:
  animals: [500, 600, 800]
  repeatability: [0.3, 0.35, 0.4]
  recapture: [0.7, 0.8]
  studies: [40, 50, 60, 80, 100, 120]

runs:
  spread:
    view: score-spread
    repeatability: ${repeatability}
    assays: 4
  repeated:
    view: selection-gradients
    scenarios: null, shuffled, fecundity
    analyses: blup, raw-mean, corrected
    animals: ${animals}
    repeatability: ${repeatability}
    assay_probability: ${recapture}
    replicates: 200

values:
  blup: { run: repeated, table: gradients, row: { scenario: null, analysis: blup }, column: mean, error: se }
  raw: { run: repeated, table: gradients, row: { scenario: null, analysis: raw-mean }, column: mean, error: se }
  raw_rejects: { run: repeated, table: gradients, row: { scenario: null, analysis: raw-mean }, column: rejects }
  real: { run: repeated, table: gradients, row: { scenario: fecundity, analysis: blup }, column: truth }
  blup_if_real: { run: repeated, table: gradients, row: { scenario: fecundity, analysis: blup }, column: mean }
  blup_once: { run: spread, table: spread, row: { assays: 1, summary: blup }, column: expected }
  blup_often: { run: spread, table: spread, row: { assays: 4, summary: blup }, column: expected }
  raw_once: { run: spread, table: spread, row: { assays: 1, summary: raw-mean }, column: expected }
  raw_often: { run: spread, table: spread, row: { assays: 4, summary: raw-mean }, column: expected }

steps:
  guess:
    predict: |
      A negative quadratic gradient means *stabilising* selection, in which middling birds do best. A positive one
      means *disruptive* selection. What will Mia and Tom find, on average?
    choices:
      nothing:
        say: Both will find a gradient near zero
        feedback: They would if every bird were tested equally often. Mia averages ${raw}, and Tom ${blup}.
      raw:
        say: Mia will be misled, but Tom's BLUPs will get it right
        feedback: BLUPs are the best guess for each bird, and still mislead. Mia averages ${raw}, and Tom ${blup}.
      opposite:
        say: Both will find selection, of opposite kinds
        right: blup > 0 && raw < 0
        feedback: Mia averages ${raw}, and Tom ${blup}, from the very same birds.

  gradients:
    title: Repeat the study
    show: repeated
    figures: gradients
    text: |
      Each dot is the average quadratic gradient over many such studies. Start with the row **No selection**.
      Point at a dot for its value, or open the table of gradients.

  blup:
    title: Read Tom's result
    ask: With no selection, what quadratic gradient do BLUPs give on average? Mind the sign.
    answer: blup
    within: 0.01
    feedback: Tom will report disruptive selection, with the boldest and the shyest birds doing best.
    hint: Find the BLUP dot in the row **No selection**.
    mistakes:
      Read the raw mean, or lost the sign:
        answer: raw
        when: answer < -0.04
        feedback: A negative gradient is what Mia gets from raw means. On which side of zero are the BLUPs?
      Gave the truth:
        answer: 0
        feedback: Zero is the truth. What does Tom's analysis report?

  claims:
    title: Fill the journals
    ask: |
      Suppose that ${studies} teams do Mia's analysis, all on populations with no selection. How many will report a
      significant curve? Use the column **rejects** in the table of gradients.
    answer: round(studies * raw_rejects)
    within: studies * 0.08
    unit: teams
    feedback: Nearly all of them will call it stabilising selection, so they will seem to confirm each other.
    hint: Find the row for the scenario null and the analysis raw-mean, and take that share of ${studies}.
    mistakes:
      Trusted the 5% level:
        answer: studies * 0.05
        feedback: The level holds only for an unbiased estimate. This one is centred on ${raw}, and a large study tells that from zero.

  hidden:
    title: Add real selection
    ask: In the row **Fecundity selection**, stabilising selection is real. What becomes of it in Tom's BLUPs?
    choices:
      found:
        say: He finds it, at about its true strength
        feedback: The truth there is ${real}. Look again at where the BLUP dot lies.
      larger:
        say: He finds it, and exaggerates it
        feedback: His false curve bends up, and the real one bends down. What do they add up to?
      hidden:
        say: His false curve cancels it, or even reverses it
        right: blup_if_real > real / 2
        feedback: The truth is ${real}, and he averages ${blup_if_real}. The corrected analysis is near the truth in every row.

  clue:
    title: Use the clue
    ask: |
      In the row **counts shuffled**, the birds are tested just as unevenly, but the number of tests is dealt out at
      random. What does that row show about the cause?
    choices:
      noise:
        say: The tests are too noisy
        feedback: They are just as noisy after shuffling, and the false gradients are gone.
      uneven:
        say: Some birds have more tests than others
        feedback: That is still so after shuffling, and the false gradients are gone. What did shuffling break?
      linked:
        say: The birds with more tests are the ones with more offspring
        right: yes
        feedback: A bird that lives long by luck gets both. So how precisely it is measured depends on its fitness.

  scores:
    title: Look at the scores
    show: spread
    text: These birds all come from one population. Only the number of tests differs.

  ratio:
    title: Compare the spreads
    ask: How many times larger is the variance of BLUPs among birds tested four times than among birds tested once?
    answer: blup_often / blup_once
    within: 0.12
    unit: times
    feedback: So the birds with extreme BLUPs are mostly the long-lived ones, and the fitted curve bends up at both ends.
    hint: Divide the variance of BLUPs at four assays by that at one.
    mistakes:
      Thought more tests narrow the BLUPs:
        answer: raw_often / raw_once
        when: answer < 0.9
        feedback: Raw means draw together as their noise averages out. BLUPs start out shrunk, and are let go as tests add up.
      Expected no change:
        answer: 1
        feedback: The birds' *true* variance is the same. But a BLUP is shrunk less when it rests on more tests.

  referee:
    title: Referee the paper
    explain: Tom's paper reports disruptive selection on boldness. What would you ask him to check, and why?
    model: |
      Whether the number of tests correlates with fitness. If so, long-lived birds have BLUPs that are shrunk less, and
      so more extreme, which bends the curve up with no selection. He should use a method that allows for each bird's
      own noise, or one test per bird.
