riffle-exercise: 1
id: sister-stocks
title: A rare source in a mixed catch
minutes: 15
goal: Estimate the share of a rare source that has a close relative, and judge how far to trust the interval.
story: |
  A coastal fishery takes ${landed} salmon a year from five sources. Source B is small and at risk, and the fishery must
  close if B is more than 10% of the catch. B's neighbour A is large, and the two are close relatives.

  The agency has a baseline of ${baseline} fish from each source, and genotypes 500 fish from the catch. You know what
  they do not: A is ${percent(common)} of the catch, and B only ${percent(rare)}.

variants:
  rare: [0.02, 0.03, 0.04]
  baseline: [60, 70, 80]
  landed: [10000, 12000, 15000, 16000, 18000, 20000, 24000, 25000, 30000, 36000, 40000, 50000]

runs:
  season:
    view: mixture
    proportions: ${common}, ${rare}, 0.25, 0.1, 0.05
    fish: ${baseline}
    mixture_fish: 500
    methods: count, fixed-baseline, full-bayes
  seasons:
    view: mixture-coverage
    proportions: 0.57, 0.03, 0.25, 0.1, 0.05
    fish: ${baseline}
    mixture_fish: 500
    methods: fixed-baseline, full-bayes
    studies: 30

values:
  common: 0.6 - rare
  counted: { run: season, table: proportions, row: { method: count, source: B }, column: mean }
  fixed: { run: season, table: proportions, row: { method: fixed-baseline, source: B }, column: mean }
  a_to_b: { run: season, table: confusion, row: { source: A, assigned: B }, column: share }
  covered: { run: seasons, table: coverage, row: { method: fixed-baseline, source: B }, column: coverage, error: coverage_se }
  covered_fully: { run: seasons, table: coverage, row: { method: full-bayes, source: B }, column: coverage }

steps:
  guess:
    predict: The agency gives each fish to its most likely source, and counts. What share will it find for B?
    choices:
      under:
        say: Too little, since B's fish are mistaken for A's
        feedback: They are, but B has few fish to lose and A has many to give. The count says ${percent(counted)}.
      right:
        say: About right, since the mistakes go both ways and cancel
        feedback: The *rates* of mistakes are alike, but the *numbers* are not. The count says ${percent(counted)}.
      over:
        say: Several times too much
        right: counted > 2 * rare
        feedback: The count says ${percent(counted)}, and the fishery would close for nothing.

  estimates:
    title: Estimate the shares
    show: season
    figures: proportions, confusion
    text: The first figure shows three methods against the truth. The second shows where each source's fish are sent.

  leak:
    title: Follow the mistakes
    ask: What percentage of the *whole catch* is fish of source A that are counted as B?
    answer: 100 * common * a_to_b
    within: 1.5
    unit: "%"
    feedback: That alone is about ${round(common * a_to_b / rare)} times the true share of B. Mistakes flow from common sources to rare ones.
    hint: Find the share of A's fish that go to B in the second figure. A is ${percent(common)} of the catch.
    mistakes:
      Gave the error rate, not its share of the catch:
        answer: 100 * a_to_b
        feedback: That is the share of *A's* fish that go to B. Multiply by A's share of the catch.
      Weighed the errors by the rare source:
        answer: 100 * rare * a_to_b
        feedback: You multiplied by B's share. The fish being mistaken are A's.

  phantom:
    title: Count the phantom fish
    ask: |
      The agency switches to the usual Bayesian method, with a *fixed baseline*. By how many fish does that overstate
      the year's catch of source B, out of ${landed}?
    answer: landed * (fixed - rare)
    within: landed * 0.008
    unit: fish
    feedback: It beats counting, but it treats the baseline's sampling errors as real differences between A and B.
    hint: Take the true share of B from the fixed baseline's estimate, and multiply by ${landed}. Point at a dot for its value.
    mistakes:
      Forgot to subtract the real fish:
        answer: landed * fixed
        feedback: That is its whole estimate for B. Some of those fish are real.
      Used classify and count:
        answer: landed * (counted - rare)
        feedback: That is the error of *classify and count*. Find the dot for the fixed baseline.

  trust:
    title: Predict again
    predict: The fixed baseline also gives a 90% interval. Over many such studies, how often will it hold B's true share?
    choices:
      promised:
        say: About 90% of the time
        feedback: Only if the baseline's frequencies were exact. The interval is narrow, and centred in the wrong place.
      less:
        say: A little less, perhaps 70%
        feedback: Far less. The error is in the same direction nearly every time.
      seldom:
        say: Less than half of the time
        right: yes
        feedback: The interval allows for the luck of the catch, and not for the luck of the baseline.

  coverage:
    title: Repeat the study
    show: seasons
    figures: coverage
    text: Each study draws a new baseline of ${baseline} fish per source, and a new catch in which B is 3%.

  covered:
    title: Check the promise
    ask: In what percentage of studies does the fixed baseline's interval hold the truth for source B?
    answer: 100 * covered
    within: 5
    unit: "%"
    feedback: Full Bayes, which carries the baseline's uncertainty, holds it in ${percent(covered_fully)}.
    hint: Find the fixed baseline's dot in the row for B.
    mistakes:
      Trusted the stated level:
        answer: 90
        when: answer >= 75
        feedback: That is what it promises, and about what it delivers for distinct sources. Look at the row for B.

  spend:
    title: Advise the agency
    ask: The agency needs a better figure for B, and has money to genotype 500 more fish. Where should it go?
    choices:
      catch:
        say: On the catch, to narrow the interval
        feedback: That narrows the fixed baseline's interval around the same wrong value. Where does the error come from?
      sisters:
        say: On the baselines of A and B
        right: yes
        feedback: What limits the answer is knowing how A and B differ. Until then, their joint share is the figure to trust.
      even:
        say: Evenly on all five baselines
        feedback: C, D and E are told apart well already. Three fifths of the money would do little for B.

  memo:
    title: Write the memo
    explain: A manager prefers the fixed baseline because “its interval is tighter”. What do you tell them?
    model: |
      It is tight because it ignores sampling error in the baseline, which is most of what seems to separate A from B.
      It is centred too high for the rare source, and seldom holds the truth. The wider interval is the honest one.
