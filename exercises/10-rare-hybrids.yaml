riffle-exercise: 1
id: rare-hybrids
title: When hybrids are rare
minutes: 15
goal: Learn what a hybrid test's accuracy depends on, and what a stricter threshold costs.
story: |
  Farmed salmon of a foreign strain have escaped into Elder River and bred with wild ones. A conservation hatchery
  screens its broodstock with ${loci} SNPs, and culls every fish that is called a hybrid.

  The panel was validated on a test sample in which half the fish were hybrids. There, ${percent(validated)} of the
  fish called hybrids really were. This autumn the hatchery will screen ${screened} fish from the river, of which
  only ${percent(rare)} are hybrids.

variants:
  loci: [40, 48]
  fst: [0.14, 0.15, 0.16]
  rare: [0.01, 0.02, 0.03]
  screened: [1000, 1500, 2000, 2500, 3000, 4000]

runs:
  panel:
    view: hybrid-power
    fst: ${fst}
    loci: ${loci}
    hybrid_share: ${rare}
    candidates: 400
    splits: 10

values:
  validated: { run: panel, with: { hybrid_share: 0.5 }, table: calls, row: { class: hybrid }, column: accuracy }
  accuracy: { run: panel, table: calls, row: { class: hybrid }, column: accuracy }
  found: { run: panel, table: calls, row: { class: hybrid }, column: efficiency }
  strict_accuracy: { run: panel, with: { threshold: 0.99 }, table: calls, row: { class: hybrid }, column: accuracy }
  strict_found: { run: panel, with: { threshold: 0.99 }, table: calls, row: { class: hybrid }, column: efficiency }
  hybrids: screened * rare

steps:
  guess:
    predict: Of the river fish that are culled as hybrids, how many will really be hybrids?
    choices:
      same:
        say: As many as in the validation. It is the same panel.
        feedback: The panel is the same, but the fish are not. In the river it is ${percent(accuracy)}.
      lower:
        say: Somewhat fewer, but still most of them
        feedback: The fall is much steeper, to ${percent(accuracy)}. A small error rate among many pure fish swamps a few hybrids.
      few:
        say: Fewer than half
        right: accuracy < 0.5
        feedback: Only ${percent(accuracy)}. Most of the fish that are culled are pure.

  calls:
    title: Change the mix
    show: panel
    with: { hybrid_share: 0.5 }
    controls: hybrid_share, threshold
    figures: calls
    text: |
      Follow the top row, **Any hybrid**. *Accuracy* is the share of hybrid calls that are right. *Efficiency* is the
      share of the hybrids that are found. The view starts with the validation's mix.

  accuracy:
    title: Move to the river
    ask: Set **Share of hybrids in the sample** to ${rare}. What percentage of hybrid calls are right?
    paper: { hybrid_share: "${rare}" }
    answer: 100 * accuracy
    within: 2
    unit: "%"
    feedback: The accuracy in a validation belongs to the validation's mix, and not to the panel.
    hint: Type ${rare} in the box, and read the solid dot in the top row, or the sentence.
    mistakes:
      Kept the validation's mix:
        answer: 100 * validated
        feedback: That is the accuracy when half the fish are hybrids. Change the share to ${rare}.
      Read the efficiency:
        answer: 100 * found
        feedback: That is the share of *hybrids* that are called. You need the share of *calls* that are hybrids.

  steady:
    title: See what stays put
    ask: As the hybrids grew rarer, the accuracy fell and the efficiency did not move. Why not?
    choices:
      within:
        say: Efficiency is counted among the hybrids alone
        right: yes
        feedback: The same goes for the false-positive rate among pure fish, and so for an ROC curve. Those describe the panel.
      easier:
        say: Rare hybrids stand out more, which makes up for their rarity
        feedback: Each fish is judged on its own genotype, and looks the same in any company. What does efficiency divide by?
      threshold:
        say: The threshold shifts to keep it steady
        feedback: The threshold stayed at 0.5 throughout. What does efficiency divide by?

  culled:
    title: Count the cost
    ask: The ${screened} fish include ${hybrids} hybrids. How many *pure* fish are culled by mistake?
    answer: hybrids * found * (1 / accuracy - 1)
    within: 0.15 * hybrids * found / accuracy
    unit: fish
    feedback: That is the price of removing about ${round(hybrids * found)} hybrids.
    hint: Use the efficiency to count the hybrids that are called. The accuracy says what share of all calls they are. The rest are pure.
    mistakes:
      Applied the share of wrong calls to every fish:
        answer: screened * (1 - accuracy)
        when: answer > screened / 2
        feedback: One minus the accuracy is a share of the fish *called hybrids*, not of all ${screened}.
      Applied the share of wrong calls to the hybrids:
        answer: hybrids * (1 - accuracy)
        when: answer <= hybrids
        feedback: There are more calls than hybrids. If the right calls are ${percent(accuracy)} of all calls, how many calls are there?

  strict:
    title: Demand more proof
    ask: Keep the river's mix, and raise **Probability needed for a call** to 0.99. What percentage of the hybrids now *escapes* the cull?
    paper: { hybrid_share: "${rare}", threshold: 0.99 }
    answer: 100 * (1 - strict_found)
    within: 2
    unit: "%"
    feedback: Accuracy rises to ${percent(strict_accuracy)}, but only by letting those through. A threshold trades one error for the other.
    hint: Read the efficiency in the top row at that threshold. The rest of the hybrids escape.
    mistakes:
      Thought a 0.99 threshold misses 1%:
        answer: 1
        feedback: The threshold is how sure the test must be before it calls. The surer it must be, the more hybrids it leaves uncalled.
      Kept the old threshold:
        answer: 100 * (1 - found)
        feedback: That is the share that escapes at 0.5. Raise the threshold to 0.99.

  advice:
    title: Advise the hatchery
    explain: The manager says, “The panel is ${percent(validated)} accurate, so we cull very few wild fish.” What would you tell them to expect, and to do?
    model: |
      That accuracy held for a sample that was half hybrids. In the river, pure fish are so common that their few
      false calls outnumber the real hybrids. A higher threshold saves pure fish and misses hybrids, so choose it by
      the cost of each error, or retest the flagged fish with more markers.
