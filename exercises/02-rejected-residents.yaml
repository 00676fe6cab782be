riffle-exercise: 1
id: rejected-residents
title: Why residents are rejected
minutes: 15
goal: Learn what families in a baseline do to an exclusion test, and whether more markers help.
story: |
  A warden suspects that someone is stocking Birch River with farmed trout. She has a baseline of 40 wild fry,
  typed at 100 SNPs, and an *exclusion test*. The test scores how well a fish's genotype fits the baseline, and
  excludes it if the score is among the lowest 5% expected of residents.

  She tests ${adults} adults. Two things are hidden from her: every one of them is a wild resident, and her baseline is
  ${families} families of ${size}.

variants:
  size: [4, 5, 10]
  many: [200, 250, 300]
  adults: [200, 240, 250, 280, 300, 320, 350, 360, 400, 450, 480, 500]

runs:
  scores:
    view: null-shift
    family_size: ${size}
    designs: ${families}x${size}
    nulls: posterior

values:
  families: 40 / size
  excluded: { run: scores, table: shifts, column: excluded }
  gap: { run: scores, table: shifts, column: gap_sd, error: gap_se }
  excluded_with_many: { run: scores, with: { loci: "${many}" }, table: shifts, column: excluded }

steps:
  guess:
    predict: What share of these wild residents will the test exclude?
    choices:
      none:
        say: None, since they are all residents
        feedback: Even a perfect test at this level excludes 5% of residents. This one excludes ${percent(excluded)}.
      promised:
        say: About 5%, as the test promises
        feedback: The promise holds only if the baseline is as good as the test believes. It excludes ${percent(excluded)}.
      double:
        say: About 10%
        feedback: The right direction, but it is worse than that, at ${percent(excluded)}.
      more:
        say: 20% or more
        right: yes
        feedback: It excludes ${percent(excluded)} of them.

  curves:
    title: Compare the two curves
    show: scores
    controls: family_size, loci
    figures: densities
    text: |
      The red curve is the *null*: the scores that the test expects of residents. The other curve is what residents
      really score. Drag **Fish per family** to 1 and back to ${size}, and watch them part.

  count:
    title: Count the accused
    ask: With families of ${size} and 100 loci, how many of her ${adults} residents does the warden exclude?
    answer: adults * excluded
    within: adults * 0.03
    unit: fish
    feedback: She expected about ${round(adults * 0.05)} by chance, so she will think that she has found a stocking operation.
    hint: The shaded area is the share excluded. Take that share of ${adults}.
    mistakes:
      Trusted the promised 5%:
        answer: adults * 0.05
        feedback: That is 5% of the *null* curve. The real fish follow the other curve. How much of that lies left of the cut-off?
      Counted the fish that pass:
        answer: adults * (1 - excluded)
        feedback: Those are the fish that pass. A fish is excluded when it scores *below* the cut-off.

  cause:
    title: Find the cause
    ask: Why do real residents score lower than the null expects?
    choices:
      parents:
        say: The baseline's frequencies describe a few parents, and other residents do not fit those
        right: yes
        feedback: The null draws its fish from those same mistaken frequencies, so its fish fit well, and real ones do not.
      inbred:
        say: The adults are inbred, so their genotypes are unusual
        feedback: The adults here are ordinary, unrelated fish, and they did not change as you moved the slider. What did?
      typing:
        say: Siblings are harder to genotype, so the baseline has more errors
        feedback: This simulation has no typing errors. Every genotype is right, and the frequencies are still wrong.
      level:
        say: A level of 5% is too strict
        feedback: The level moves the cut-off. It does not explain why the two curves are apart.

  markers:
    title: Predict again
    predict: The laboratory offers to type ${many} SNPs in place of 100. What will that do to the share of residents excluded?
    choices:
      fall:
        say: It will fall towards 5%
        feedback: More data cures noise, but this is bias. Every locus is misled by the same few parents.
      same:
        say: It will stay about the same
        feedback: The misfit adds up over loci faster than the noise does, so it rises.
      rise:
        say: It will rise
        right: yes
        feedback: More markers make the test surer of its wrong frequencies.

  loci:
    title: Add markers
    show: scores
    controls: loci
    figures: densities
    text: This is the same baseline of ${families} families. Raise **Loci**, and watch the gap against the width of the curves.

  share:
    title: Read the new share
    ask: What percentage of residents is excluded with ${many} loci?
    paper: { loci: "${many}" }
    answer: 100 * excluded_with_many
    within: 3
    unit: "%"
    feedback: The gap grows in step with the loci, and the width of the curves only with their square root.
    hint: Type ${many} in the **Loci** box, and wait for the figure to settle.
    mistakes:
      Kept 100 loci:
        answer: 100 * excluded
        feedback: That is the share with 100 loci. Change **Loci** to ${many}.
      Expected more loci to cure it:
        answer: 5
        feedback: That is what the test promises. Look at the shaded area.

  scaling:
    title: Extrapolate
    ask: |
      With 100 loci, residents sit ${gap} standard deviations below the null. The gap in score grows in step with the
      loci, and the standard deviation with their square root. How many standard deviations apart are they with 900 loci?
    answer: 3 * gap
    within: 0.1
    feedback: Nine times the gap, over three times the spread. With enough markers, every resident is excluded.
    hint: Work out what nine times the loci does to the gap, and to the spread. Then divide.
    mistakes:
      Forgot that the spread grows too:
        answer: 9 * gap
        feedback: The gap is nine times larger, but the curves are wider as well.
      Thought the two cancel:
        answer: gap
        feedback: They would cancel if both grew at the same rate. One grows ninefold, and the other by √9.

  letter:
    title: Write to the warden
    explain: The warden is about to accuse a fish farm. Explain why her result is no evidence, and why more SNPs will not help.
    model: |
      Her baseline is a few families, so its frequencies are off, and real residents fit them worse than the null
      expects. Each added locus adds to the same misfit. She needs more families, or a null that allows for them.
