riffle-exercise: 1
id: survey-budget
title: Planning a survey
minutes: 18
goal: Split a budget between riffles and fish so that the baseline is worth the most.
story: |
  You have ${budget} credits to build a baseline for Dogwood River. Each fry costs one credit to genotype. Each riffle
  costs ${cost} credits to reach, and all the fry at a riffle are one full-sib family.

  Last year's crew visited ${old_riffles} riffles and spent the rest on fish, ${old_size} at each. They were proud of
  their ${old_riffles * old_size} fry. This year the plan is yours.

variants:
  cost: [6, 8, 9, 10, 12, 15, 16]
  old_size: [20, 24, 25, 30]
  old_riffles: [6, 7, 8, 9]

runs:
  plan:
    view: effective-copies
    family_size: 1
    fish: 2
    loci: 10
    sets: 2
  test:
    view: exclusion
    designs: ${old_riffles}x${old_size}, ${best_riffles}x${best_size}
    nulls: posterior, predictive
    sets: 12

values:
  budget: old_riffles * (cost + old_size)
  best_size: round(sqrt(cost))
  best_riffles: floor(budget / (cost + best_size))
  your_riffles: floor(budget / (cost + answer))
  single_riffles: floor(budget / (cost + 1))
  old: { run: plan, with: { designs: "${old_riffles}x${old_size}" }, table: copies, column: effective }
  best: { run: plan, with: { designs: "${best_riffles}x${best_size}" }, table: copies, column: effective }
  yours: { run: plan, with: { designs: "${your_riffles}x${answer}" }, table: copies, column: effective }

steps:
  guess:
    predict: How many fry should you take at each riffle, to learn the most for your budget?
    choices:
      one:
        say: One, so that there are no siblings at all
        feedback: That would be best if riffles were free. Once you have paid to get there, a second and third fry are a bargain.
      few:
        say: A few, from 2 to 5
        right: yes
        feedback: The first few fry at a riffle are a bargain, and the rest mostly repeat them.
      ten:
        say: About 10
        feedback: By the fifth fry you have seen most of what its parents carry. The credits do more at a new riffle.
      many:
        say: 20 or more, since riffles cost more than fish
        feedback: Fish are cheap, but the twentieth sibling tells you almost nothing that is new.

  plans:
    title: Try some plans
    show: plan
    with: { designs: "${old_riffles}x${old_size}", loci: 100, sets: 100, fish: 40 }
    controls: designs
    figures: designs
    summary: no
    text: |
      A design is written *riffles* x *fry at each*, so last year's is ${old_riffles}x${old_size}. Add your own plans
      after it, with commas between. The blue dot is what a plan is worth in independent gene copies, and the table
      gives the numbers.

  afford:
    title: Price a plan
    ask: If you took 5 fry at each riffle, how many riffles could you afford?
    answer: floor(budget / (cost + 5))
    within: 0
    unit: riffles
    feedback: Each riffle costs ${cost} to reach and 5 to genotype. Add ${floor(budget / (cost + 5))}x5 to the designs, and compare it with last year's.
    hint: Add up what one riffle and its fry cost. Divide the budget by that, and round down.
    mistakes:
      Forgot to pay for the fish:
        answer: floor(budget / cost)
        feedback: That spends it all on travel, and leaves nothing to genotype the fry.
      Overspent by a riffle:
        answer: floor(budget / (cost + 5)) + 1
        feedback: The last of those riffles takes you over ${budget} credits. Round down.

  size:
    title: Make your plan
    ask: |
      Find a plan that is worth the most, or very nearly. How many fry will you take at each riffle? You will visit as many
      riffles as the budget then allows.
    paper:
      designs: ${single_riffles}x1, ${floor(budget / (cost + 2))}x2, ${floor(budget / (cost + 3))}x3, ${floor(budget / (cost + 4))}x4, ${floor(budget / (cost + 10))}x10
    whole: [1, 40]
    answer: best_size
    when: yours >= 0.96 * best
    unit: fry
    feedback: That buys ${your_riffles} riffles and ${your_riffles * answer} fry, worth ${yours} copies. Last year's ${old_riffles * old_size} fry were worth ${old}. The best number is near the square root of a riffle's cost.
    hint: That buys ${your_riffles} riffles, worth ${yours} copies. Try the sizes on either side of it.
    mistakes:
      Took too few at each riffle:
        answer: 1
        when: answer < best_size
        feedback: That buys ${your_riffles} riffles, worth ${yours} copies. You pay ${cost} to reach each, and leave while one more credit would still buy a lot.
      Took too many at each riffle:
        answer: 12
        when: answer > best_size
        feedback: That buys only ${your_riffles} riffles, worth ${yours} copies. The last fry at each riffle mostly repeats its siblings.

  target:
    title: Meet a target
    ask: |
      Next year the agency wants ${2 * old_size + 10 * old_riffles} effective copies, and you decide on 3 fry at each riffle.
      What is the fewest riffles that will do?
    answer: ceil((2 * old_size + 10 * old_riffles) / 3)
    within: 0
    unit: riffles
    feedback: Three siblings are worth 3 copies, which is half of the 6 that they carry.
    hint: Put 1x3 among the designs to see what one riffle is worth. Divide, and round up.
    mistakes:
      Counted the copies on paper:
        answer: ceil((2 * old_size + 10 * old_riffles) / 6)
        when: abs(answer - (2 * old_size + 10 * old_riffles) / 6) < 1
        feedback: Three fry carry 6 copies, but they are siblings. What is 1x3 worth in effect?
      Assumed both parents are fully seen:
        answer: ceil((2 * old_size + 10 * old_riffles) / 4)
        when: abs(answer - (2 * old_size + 10 * old_riffles) / 4) < 1
        feedback: Four copies for each riffle is the ceiling, which only a huge family comes near. What is 1x3 worth?

  payoff:
    title: See the payoff
    show: test
    figures: size
    summary: no
    text: |
      Here is what the two surveys do to an exclusion test, at the same price: last year's ${old_riffles}x${old_size}, and
      a good plan of ${best_riffles}x${best_size}. The test should wrongly exclude only 5% of a river's own fish.

  lesson:
    title: Draw the lesson
    ask: What does the figure say about your survey?
    choices:
      cured:
        say: With a good plan, the families can be ignored
        feedback: Look at the red dot for the good plan. It is much better, but is it at 5%?
      both:
        say: A good plan helps a lot, and the analysis should still allow for families
        right: yes
        feedback: Small families are still families. Record the riffle of every fry, so that the analysis can weigh them.
      useless:
        say: The plan hardly matters, since the predictive null keeps its promise either way
        feedback: It keeps its promise by trusting a poor baseline less, and so it tells rivers apart less well. No analysis can add copies.

  proposal:
    title: Justify your plan
    explain: Your plan genotypes far fewer fish than last year's, for the same money. Explain to the funder why it is better.
    model: |
      A baseline's worth comes from the parents that it samples. A family gives at most four gene copies, and its
      first three fry give three of them, so further credits do more at a new riffle. The plan has fewer fish and
      many more effective copies.
