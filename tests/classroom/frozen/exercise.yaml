riffle-exercise: 1
id: frog-ponds
title: Tadpoles from a few ponds
minutes: 10
goal: See what a sample of siblings is worth.
story: You dip ${ponds} ponds, and take **${size} tadpoles** of one clutch from each.

variants:
  ponds: [4, 5, 6]
  size: [5, 8, 10]

runs:
  sample:
    view: effective-copies
    fish: ${ponds * size}
    family_size: ${size}
    designs: ${ponds}x${size}

values:
  copies: { run: sample, table: copies, column: effective }

steps:
  guess:
    predict: Are they worth as much as ${ponds * size} unrelated tadpoles?
    choices:
      same: { say: Just as much, feedback: Siblings repeat each other. }
      less: { say: Much less, right: yes, feedback: They share their parents' genes. }
  look:
    show: sample
    controls: family_size
    figures: copies
    text: The blue line is what the sample is worth.
  worth:
    ask: How many gene copies is your sample worth?
    answer: copies
    within: 0.5
    unit: copies
    feedback: That is under four for each pond.
    hint: Read the blue line at ${size} to a family.
    mistakes:
      Counted every copy:
        answer: 2 * ponds * size
        feedback: That is the red line.
  why:
    explain: How would you sample next time?
    model: More ponds, and fewer tadpoles from each.
