riffle-exercise: 1
id: baseline-worth
title: What a baseline is worth
minutes: 12
goal: Work out how much a sample of siblings says about its river, and what would add to it.
story: |
  On a wet morning in June, a crew nets ${fish} trout fry in Alder Creek. They will be the *baseline*: the
  reference sample from which the creek's allele frequencies are estimated.

  Fry stay near the gravel where they hatched, and the crew worked only ${families} riffles. So the bucket holds
  ${families} families, each of ${size} full siblings. The field report just says “n = ${fish}”.

variants:
  families: [4, 5, 6, 7, 8, 10]
  size: [4, 5, 6, 8, 10]
  singles: [3, 4, 5, 6]

runs:
  sample:
    view: effective-copies
    fish: ${fish}
    family_size: ${size}
    designs: ${families}x${size}
    loci: 40
    sets: 4

values:
  fish: families * size
  copies: { run: sample, table: copies, column: effective }
  doubled:
    run: sample
    with:
      designs: ${families}x${2 * size}
    table: copies
    column: effective

steps:
  guess:
    predict: How many unrelated fish would tell you as much about the creek as these ${fish} fry do?
    choices:
      all:
        say: The same number. A fish is a fish.
        feedback: That is what most software assumes. But siblings mostly repeat each other, and these are worth ${round(copies / 2)}.
      most:
        say: About three quarters as many
        feedback: The loss is much larger than that. These ${fish} fry are worth ${round(copies / 2)} unrelated fish.
      few:
        say: Under half as many, but more than one for each family
        right: yes
        feedback: They are worth ${round(copies / 2)}, a little under two for each family.
      one:
        say: Just one for each family
        feedback: Too gloomy. One fry carries only half of each parent's genes, and its siblings show you the rest.

  curve:
    title: Count the gene copies
    show: sample
    with: { family_size: 1, sets: 100, loci: 100 }
    controls: family_size
    figures: copies
    text: |
      Every fish carries two copies of each gene. The red line counts them all. The blue line is the number of
      *independent* copies that would give allele frequencies just as precise. It starts with unrelated fish.

  copies:
    title: Read the worth
    ask: Set **Fish per family** to match the bucket. How many gene copies is the sample worth in effect?
    paper: { family_size: "${size}" }
    answer: copies
    within: 0.6
    unit: copies
    feedback: F families of S are worth 4FS / (S + 1) copies. The other ${2 * fish - copies} are repeats.
    hint: Each family has ${size} fish. Set that, and read the sentence above the figure.
    mistakes:
      Counted the copies on paper:
        answer: 2 * fish
        feedback: That is the red line, two for every fish. It holds only if no two fish are related.
      Gave fish instead of copies:
        answer: copies / 2
        feedback: That is the worth in unrelated *fish*. Each of those carries two copies.

  ceiling:
    title: Find the ceiling
    ask: Suppose the crew netted a thousand fry at each of the same ${families} riffles. About how many copies would they be worth?
    answer: 4 * families
    within: 0.5
    unit: copies
    feedback: Two parents have four copies between them. No number of their offspring can show you a fifth.
    hint: All the fry at a riffle got their genes from the same adults. How many copies did those adults have?
    mistakes:
      Counted one parent per family:
        answer: 2 * families
        feedback: That is one fish's worth for each family. But each family has a mother *and* a father.
      Counted the families:
        answer: families
        feedback: That is the number of families. How many gene copies can one family hold?
      Thought the worth grows with the catch:
        answer: 1000 * copies / size
        when: answer > 8 * families
        feedback: More siblings cannot keep adding. Think about where every one of their genes came from.

  errors:
    title: See what it does to an error bar
    ask: |
      The standard error of an allele frequency goes as 1 / √(copies). The report used all ${2 * fish} copies.
      How many times wider should its error bars be?
    answer: sqrt(2 * fish / copies)
    within: 0.06
    unit: times
    feedback: Every frequency in the report looks that much more certain than it is.
    hint: Divide the copies on paper by the copies in effect, then take the square root.
    mistakes:
      Forgot the square root:
        answer: 2 * fish / copies
        feedback: That is the ratio of the *variances*. An error bar goes as its square root.
      Turned the ratio upside down:
        answer: sqrt(copies / 2 / fish)
        when: answer < 1
        feedback: A number under one would make the bars narrower. Fewer copies means less certainty.

  afternoon:
    title: Spend the afternoon
    ask: |
      The crew has one afternoon left. They could net another ${fish} fry at the same riffles, or hike upstream and
      take one fry from each of ${singles} new riffles. Which adds more to the baseline?
    choices:
      same:
        say: The same riffles, since that doubles the sample
        feedback: It doubles the head count. How far below the ceiling is the sample already?
      new:
        say: The few fry from new riffles
        right: 2 * singles > doubled - copies
        feedback: They add ${2 * singles} copies. Doubling every family adds only ${doubled - copies}.
      neither:
        say: Neither, since the sample is at its ceiling
        feedback: The ceiling belongs to these ${families} families. A new family brings new parents.

  report:
    title: Correct the report
    explain: The crew leader says, “We have ${fish} fish, and that is plenty.” What would you tell them, and what should the report say?
    model: |
      Siblings share their parents' genes, so the sample describes a few adults, and is worth under two unrelated fish
      for each family. The report should give the families or the effective copies beside the head count, and the
      crew should visit more riffles.
