riffle-exercise: 1
id: missed-alleles
title: The allele that was never seen
minutes: 15
goal: Learn what a count of zero does to a source's estimated share, and how to treat it.
story: |
  Source A spawns in a canyon that is hard to reach, so its baseline is only ${fish} fish. Its three neighbours have 100
  each. All are typed at ${loci} microsatellites, with 30 alleles apiece.

  A small sample misses some rare alleles, and the software takes a count of zero at its word: that allele does not
  exist in source A. This year the fishery lands ${landed} fish, and half of them really come from A.

variants:
  fish: [30, 40, 50]
  loci: [6, 10]
  landed: [4000, 5000, 6000, 8000, 12000]
  more: [20, 30]
  alleles: [4, 5]

runs:
  study:
    view: zeros-bias
    fish: ${fish}
    loci: ${loci}
    against: loci
    studies: 16
  locus:
    view: zeros
    counts: '${fish},${fish - 8},${alleles == 4 ? "8" : "6,2"},0;90,60,${alleles == 4 ? "30" : "20,10"},20'

values:
  missed: { run: study, table: bias, row: { treatment: none }, column: missed }
  impossible: { run: study, table: bias, row: { treatment: none }, column: impossible }
  untreated: { run: study, table: bias, row: { treatment: none }, column: estimate, error: se }
  token: { run: study, table: bias, row: { treatment: titterington }, column: estimate }
  learned: { run: study, table: bias, row: { treatment: learned }, column: estimate }
  given: { run: locus, table: treatments, row: { treatment: titterington }, column: entered }

steps:
  guess:
    predict: |
      The alleles that A's sample missed make up only ${percent(missed)} of its gene copies. What share of A's own fish
      will the software call *impossible* in source A?
    choices:
      same:
        say: About the same small share
        feedback: That would be so if a fish had one gene copy. It has ${2 * loci}, and one missed allele is enough. The share is ${percent(impossible)}.
      double:
        say: About twice that, since a fish has two copies of each gene
        feedback: That is the chance at one locus. Over all ${loci} it comes to ${percent(impossible)}.
      many:
        say: A third or more
        right: impossible > 1 / 3
        feedback: It is ${percent(impossible)}. A genotype's probability is a product, and one zero anywhere makes it zero.

  bias:
    title: Estimate the catch
    show: study
    figures: estimates, causes
    text: |
      Each dot is the estimated share of source A, under one way of treating the zeros. **No treatment** leaves them as
      they are. The second figure shows the cause.

  lost:
    title: Count the missing fish
    ask: With no treatment, by how many fish does the estimate fall short of A's true catch? The fishery landed ${landed}.
    answer: landed * (0.5 - untreated)
    within: landed * 0.005
    unit: fish
    feedback: The source with the thinnest baseline looks lightly fished, and it is often the one most at risk.
    hint: Take the untreated estimate from the true 50%, and multiply by ${landed}.
    mistakes:
      Thought only the missed alleles' share is lost:
        answer: landed * 0.5 * missed
        feedback: That is the share of A's *gene copies* that were missed. Far more of its *fish* carry at least one.

  product:
    title: Add loci
    ask: |
      A fish is possible only if every one of its gene copies was seen. Each copy is a missed allele with probability
      ${missed}. With ${more} loci, what percentage of A's fish would be impossible?
    answer: 100 * (1 - (1 - missed) ** (2 * more))
    within: 2
    unit: "%"
    feedback: More markers, which should help, rule out nearly every fish. The red curve shows the same.
    hint: Find the chance that one copy is fine, raise it to the number of copies in a fish, and take that from one.
    mistakes:
      Counted one copy per locus:
        answer: 100 * (1 - (1 - missed) ** more)
        feedback: A fish has two copies at each locus, so ${2 * more} chances to carry a missed allele.
      Gave the share that is possible:
        answer: 100 * (1 - missed) ** (2 * more)
        feedback: Those are the fish whose every allele was seen. You need all the others.
      Added the chances:
        answer: 100 * missed * 2 * more
        when: answer > 100
        feedback: Adding the chances counts a fish with two missed alleles twice, and takes you past 100%. Multiply the chances of being fine.

  remedy:
    title: Choose a treatment
    ask: Which of these brings the estimate nearest to the truth?
    choices:
      token:
        say: Titterington's token count, since anything above zero cures the problem
        feedback: It makes every fish possible, but still punishes the small sample. It gives ${percent(token)}.
      learned:
        say: A prior that borrows from the other sources
        right: abs(learned - 0.5) < abs(token - 0.5)
        feedback: The learned prior gives ${percent(learned)}. An allele that is common next door is probably here too.
      drop:
        say: No treatment, since it invents no data
        feedback: A zero is an invention too. It claims certainty that an allele is absent, from ${fish} fish.

  treatments:
    title: Treat one zero
    show: locus
    figures: frequencies
    summary: no
    text: |
      Here is a simpler locus, with ${alleles} alleles. A's ${fish} fish gave ${2 * fish} gene copies, and none was of the
      last allele. In a neighbouring source, that allele has a frequency of 0.1.

  token:
    title: Add a token count
    ask: |
      *Titterington's* treatment adds one imaginary gene copy in all, shared evenly among the alleles. The missed
      allele then has a frequency of one in how many?
    answer: 1 / given
    within: 0.04 / given
    feedback: So its carriers are possible again, though still about ${round(0.1 / given)} times less likely here than next door.
    hint: The allele gets 1/${alleles} of a copy, out of ${2 * fish + 1}. Turn that fraction over.
    mistakes:
      Gave the allele a whole copy:
        answer: 2 * fish + 1
        feedback: That gives the whole imaginary copy to this allele. It is shared among all ${alleles}.
      Counted fish, not gene copies:
        answer: alleles * (fish + 1)
        feedback: The sample is ${fish} fish, and each has two gene copies.

  note:
    title: Explain the zero
    explain: A colleague says, “We never saw that allele in source A, so a fish that has it cannot be from A.” What is wrong with that?
    model: |
      A small sample misses rare alleles, so a zero shows only that the allele is not common. With many variable loci
      most fish carry some missed allele, so taking zeros at their word moves fish away from the least sampled source.
      Use a prior, and sample that source better.
