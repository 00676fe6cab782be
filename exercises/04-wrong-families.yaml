riffle-exercise: 1
id: wrong-families
title: When the families are wrong
minutes: 12
goal: Learn what it costs to assume families that are too small, and what it costs to assume them too large.
story: |
  The field notebook for Cedar River went over the side of the boat. The 40 fry from each tributary are safe in the
  freezer, but nobody knows which came from which riffle. In truth they are ${families} families of ${size}.

  The exclusion test can allow for families, but it must be told what they are. Ana wants to treat the fry as
  unrelated. Ben wants to “play safe” and assume families of ${large}. The test will be used on ${residents} residents,
  and on ${strangers} strays from a hatchery that is not in the baseline.

variants:
  size: [4, 5]
  fst: [0.08, 0.1, 0.12]
  residents: [200, 300, 400, 500, 600]
  strangers: [50, 60, 80, 100, 120]

runs:
  test:
    view: wrong-families
    designs: ${families}x${size}
    assumed_size: ${size}
    fst: ${fst}
    sets: 16

values:
  families: 40 / size
  large: 10
  ana_lost: { run: test, table: assumptions, row: { assumed: 40x1, null: whole-design }, column: rate, error: se }
  ana_caught: { run: test, table: assumptions, row: { assumed: 40x1, null: whole-design }, column: caught, error: caught_se }
  ben_lost: { run: test, table: assumptions, row: { assumed: 4x10, null: whole-design }, column: rate, error: se }
  ben_caught: { run: test, table: assumptions, row: { assumed: 4x10, null: whole-design }, column: caught, error: caught_se }
  true_lost: { run: test, table: assumptions, row: { assumed: "${families}x${size}", null: whole-design }, column: rate, error: se }
  true_caught: { run: test, table: assumptions, row: { assumed: "${families}x${size}", null: whole-design }, column: caught, error: caught_se }

steps:
  guess:
    predict: Ben assumes larger families than there really are. What will that do?
    choices:
      safe:
        say: No harm. It is the safe side to err on.
        feedback: It is safe for residents only. The strays caught fall from ${percent(true_caught)} to ${percent(ben_caught)}.
      residents:
        say: More residents will be excluded
        feedback: That is Ana's problem. Ben's test distrusts the baseline, so it excludes hardly anyone, strays included.
      strays:
        say: More strays will slip through
        right: yes
        feedback: The strays caught fall from ${percent(true_caught)} to ${percent(ben_caught)}.

  trade:
    title: Try each assumption
    show: test
    controls: assumed_size
    text: |
      The fish never change here, only what the test is told. Move **Assumed fish per family**, and follow the
      green *whole design* null. The sentence gives its numbers.

  ana:
    title: Follow Ana
    ask: Ana assumes families of one. How many of the ${residents} residents does her test exclude?
    answer: residents * ana_lost
    within: residents * 0.01
    unit: fish
    feedback: She credits the baseline with 80 independent gene copies, so her test is too sure what a resident looks like.
    hint: Set the slider to 1, read the share of residents that the whole-design null excludes, and take that share of ${residents}.
    mistakes:
      Read the share for the true families:
        answer: residents * true_lost
        when: answer < residents * (true_lost + 0.015)
        feedback: That is about what a test loses when it is told the truth. Set the slider to Ana's assumption.
      Read the wrong panel:
        answer: residents * ana_caught
        feedback: That is the share of *strays* caught. Residents are in the other panel.

  ben:
    title: Follow Ben
    ask: Ben assumes families of ${large}. How many of the ${strangers} strays pass his test unnoticed?
    answer: strangers * (1 - ben_caught)
    within: 1
    unit: fish
    feedback: Told the truth, the test would miss about ${round(strangers * (1 - true_caught))}. His caution has a price, and it is hard to see.
    hint: Set the slider to ${large}. The sentence gives the share of strays *caught*, and you need the rest.
    mistakes:
      Took few exclusions to mean few errors:
        answer: strangers * ben_lost
        when: answer <= strangers * 0.06
        feedback: Ben excludes very few *residents*, but that says nothing of the strays. Look at the other panel.

  symptom:
    title: Spot the symptom
    ask: |
      With real fish you never see the truth. A colleague tests 500 fish that are known to be residents, at a level
      of 5%, and just 2 are excluded. What does that suggest?
    choices:
      good:
        say: The test is working unusually well
        feedback: A test at 5% should exclude about 25 of them. What did the test look like when it excluded so few?
      large:
        say: The assumed families are too large, and strays will be missed
        right: yes
        feedback: Too few exclusions is a warning, just as too many is.
      small:
        say: Some siblings in the baseline were overlooked
        feedback: Overlooked siblings make the test too strict, as they did Ana's. This one is too lenient.

  remedy:
    title: Settle the argument
    ask: The notebook is gone for good. What should Ana and Ben do?
    choices:
      middle:
        say: Assume a size halfway between theirs
        feedback: That might land near the truth by luck. They could not tell, and real families differ in size.
      find:
        say: Work out the families from the fry's genotypes
        right: yes
        feedback: Siblings are easy to spot with 100 SNPs. Riffle does this for any baseline that names no families.
      tune:
        say: Pick the size that catches the most strays
        feedback: That always picks Ana's assumption, and with it all her wrongly excluded residents.

  summary:
    title: Explain the trade
    explain: Why is there no safe direction in which to guess the families wrong?
    model: |
      The assumed families set how far the baseline is trusted. Too small, and the null is too narrow, so residents
      are excluded. Too large, and it is too forgiving, so strays pass. Only near the truth are both errors in check.
