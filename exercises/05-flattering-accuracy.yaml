riffle-exercise: 1
id: flattering-accuracy
title: A baseline that flatters itself
minutes: 15
goal: Judge what leave-one-out accuracy measures when a baseline holds siblings, and what to report.
story: |
  A consultant has built a baseline for ${sources} neighbouring creeks, from ${families} families of ${size} fry in each.
  To check it, he took out each fry in turn and assigned it with the rest. This *leave-one-out* test sent
  ${percent(reported)} of them home, and his report calls the baseline “highly accurate”.

  On that promise, the agency will assign ${adults} returning adults to their creeks. You are asked to review the report.

variants:
  size: [8, 10]
  sources: [3, 4]
  fst: [0.0075, 0.01, 0.0125]
  adults: [200, 250, 300, 400, 500, 600, 750, 800, 1000]

runs:
  check:
    view: self-assignment
    designs: ${families}x${size}
    sources: ${sources}
    fst: ${fst}
    sets: 16

values:
  families: 40 / size
  reported: { run: check, table: accuracy, row: { method: leave-one-out }, column: rate, error: se }
  truth: { run: check, table: accuracy, row: { method: truth }, column: rate, error: se }
  expected: { run: check, table: accuracy, row: { method: expected }, column: rate }
  purged: { run: check, table: accuracy, row: { method: purged }, column: rate }
  reported_if_same: { run: check, with: { fst: 0 }, table: accuracy, row: { method: leave-one-out }, column: rate, error: se }

steps:
  guess:
    predict: The adults are not siblings of the baseline's fry. How many of them will be assigned to the right creek?
    choices:
      same:
        say: As many as the report says. Each fry was left out of its own test.
        feedback: The fry was left out, but its ${size - 1} siblings were not. The truth is ${percent(truth)}.
      lower:
        say: Somewhat fewer, perhaps 80 to 90%
        feedback: The fall is much steeper than that, to ${percent(truth)}.
      half:
        say: About half, or fewer
        right: yes
        feedback: The truth is ${percent(truth)}, where guessing would give ${percent(1 / sources)}.

  accuracy:
    title: Compare the claims with the truth
    show: check
    controls: fst
    text: |
      Each dot is one way for a baseline to judge itself. The tick is the *truth*, which a simulation can measure by
      assigning new fish. **Fst** is how much the creeks really differ, and yours is ${fst}.

  wrong:
    title: Count the damage
    ask: How many of the ${adults} adults will be sent to the wrong creek?
    answer: adults * (1 - truth)
    within: adults * 0.01
    unit: fish
    feedback: The report led the agency to expect about ${round(adults * (1 - reported))}.
    hint: Find the share of new fish that are assigned *correctly*. The rest of the ${adults} go astray.
    mistakes:
      Believed leave-one-out:
        answer: adults * (1 - reported)
        feedback: That is what the report implies. The adults are new fish, so use the truth.

  identical:
    title: Predict again
    predict: Suppose that the creeks were genetically identical, so that no method could tell them apart. What would leave-one-out report?
    choices:
      chance:
        say: No better than guessing
        feedback: An honest check would. But families differ even when creeks do not, and each family sits in one creek.
      between:
        say: Somewhat better than guessing
        feedback: Far better than guessing. It loses almost nothing, since it was never measuring the creeks.
      high:
        say: Still over 90%
        right: yes
        feedback: It was measuring families all along.

  same:
    title: Remove the difference
    show: check
    controls: fst
    text: Drag **Fst** to zero, and watch which marks move.

  nothing:
    title: Read the claim
    ask: With identical creeks, what accuracy does leave-one-out report?
    paper: { fst: 0 }
    answer: 100 * reported_if_same
    within: 1
    unit: "%"
    feedback: And new fish are assigned correctly ${percent(1 / sources)} of the time, by pure luck.
    hint: Set **Fst** to 0, and read the red dot or the sentence.
    mistakes:
      Gave the true accuracy:
        answer: 100 / sources
        when: abs(answer - 100 / sources) < 6
        feedback: That is the truth, and what an honest check would say. What does leave-one-out *claim*?

  cause:
    title: Find the leak
    ask: How can leave-one-out send a fry home when the creeks are identical?
    choices:
      itself:
        say: The fry's own genes are still in the baseline's counts
        feedback: That is the fault of leaving *nothing* out. Leave-one-out removes the fry itself. Who stays behind?
      siblings:
        say: The fry's siblings stay in the baseline, and it matches them
        right: yes
        feedback: It finds its family, and the family is labelled with the creek. A returning adult has no such help.
      luck:
        say: With so few fish, it gets lucky
        feedback: Luck would err both ways. The error bars are short, and the claim is too high every time.

  repair:
    title: Choose the headline
    ask: Set **Fst** back to ${fst}. Which figure should the report give as the accuracy on returning adults?
    choices:
      purged:
        say: One fish per family, since that leaves no siblings
        feedback: It stops the leak, but it judges a baseline of only ${families} fish per creek, which is not the one that will be used.
      naive:
        say: Nothing left out, since it uses all the data
        feedback: It tests each fish against frequencies that the fish helped to estimate, so it flatters even more.
      expected:
        say: Expected on new fish, since it simulates them and allows for the families
        right: abs(expected - truth) < abs(purged - truth)
        feedback: It says ${percent(expected)} against a truth of ${percent(truth)}. Leave-family-out makes a good cautious check beside it.

  review:
    title: Write your review
    explain: Tell the agency what the consultant's ${percent(reported)} really measures, and what they should ask him for.
    model: |
      It measures how often a fry can be matched to its own siblings, and would be as high if the creeks were
      identical. They should ask for the number of families, and for an accuracy on fish with no relatives in the
      baseline: expected accuracy, leave-family-out, or real adults of known origin.
