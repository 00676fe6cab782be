riffle-exercise: 1
id: choosing-a-null
title: Choosing a null
minutes: 15
goal: Judge a test by its false alarms as well as its catches, and choose one that keeps its promise.
story: |
  A fishery lands salmon from three rivers, all in the baseline. Now and then it also takes a fish from a fourth,
  protected river that nobody has sampled. The only way to spot such a *stranger* is that it fits none of the three.

  This season's catch holds ${residents} residents and ${strangers} strangers. Each river's baseline is ${families}
  families of ${size}. You must choose the *null*, the test's picture of what a resident looks like, and you have
  promised the fishers that no more than about 5% of residents will be flagged.

variants:
  size: [5, 8, 10]
  fst: [0.07, 0.08, 0.1]
  residents: [600, 800, 900, 1000]
  strangers: [40, 50, 60, 80]

runs:
  test:
    view: exclusion
    designs: ${families}x${size}
    fst: ${fst}
    nulls: posterior, whole-design, predictive

values:
  families: 40 / size
  usual_catch: { run: test, table: unsampled, row: { null: posterior }, column: caught, error: caught_se }
  usual_alarms: { run: test, table: unsampled, row: { null: posterior }, column: false_alarms, error: false_alarms_se }
  design_alarms: { run: test, table: unsampled, row: { null: whole-design }, column: false_alarms }
  new_catch: { run: test, table: unsampled, row: { null: predictive }, column: caught, error: caught_se }
  new_alarms: { run: test, table: unsampled, row: { null: predictive }, column: false_alarms, error: false_alarms_se }
  usual_trust: 1 / (1 + residents * usual_alarms / (strangers * usual_catch))
  new_trust: 1 / (1 + residents * new_alarms / (strangers * new_catch))

steps:
  guess:
    predict: |
      The usual *beta posterior* null treats every baseline fish as independent. The *whole design* and *predictive*
      nulls allow for the families. Which will catch the most strangers?
    choices:
      usual:
        say: The usual null
        right: yes
        feedback: It catches ${percent(usual_catch)} of them, but only because it flags so much of everything.
      aware:
        say: A null that allows for the families
        feedback: The usual null catches more, ${percent(usual_catch)} against ${percent(new_catch)}. A test that flags everything catches every stranger.
      same:
        say: They will catch about as many
        feedback: The usual null catches ${percent(usual_catch)} and the predictive one ${percent(new_catch)}. The price is in the other panel.

  rates:
    title: Compare three nulls
    show: test
    figures: unsampled
    text: |
      One panel shows the share of strangers that each null flags, and the other the share of residents that it flags
      by mistake. Point at a dot for its value, or open the table **Fish said to be from no sampled source**.

  alarms:
    title: Count the false alarms
    ask: How many of the ${residents} residents does the usual null (beta posterior) flag as strangers?
    answer: residents * usual_alarms
    within: residents * 0.01
    unit: fish
    feedback: That is far more than all the ${strangers} real strangers in the catch.
    hint: Find the red dot under **False alarms**, and take that share of ${residents}.
    mistakes:
      Trusted the promised 5%:
        answer: residents * 0.05
        feedback: That is the promise. The red dot under **False alarms** shows what is delivered.
      Used the catch rate for residents:
        answer: residents * usual_catch
        feedback: You used the share of *strangers* that are flagged. Residents are in the other panel.

  trust:
    title: Weigh a flag
    ask: Of all the fish that the usual null flags, what percentage really are strangers?
    answer: 100 * usual_trust
    within: 1
    unit: "%"
    feedback: It flags about ${round(strangers * usual_catch)} strangers among ${round(residents * usual_alarms)} residents, so most flags are wrong.
    hint: Count the strangers that it flags. Divide by all that it flags, residents included.
    mistakes:
      Took the catch rate for the share of right flags:
        answer: 100 * usual_catch
        feedback: That is the chance that a stranger is flagged. You need the chance that a flagged fish is a stranger.
      Ignored how rare strangers are:
        answer: 100 / (1 + usual_alarms / usual_catch)
        feedback: That would hold if strangers were as common as residents. Work with numbers of fish, not rates.

  better:
    title: Weigh it again
    ask: Now use the predictive null. What percentage of the fish that it flags are strangers?
    answer: 100 * new_trust
    within: 1
    unit: "%"
    feedback: It catches fewer strangers, yet each flag is about ${round(new_trust / usual_trust)} times as likely to be right.
    hint: Do the same sum with the two blue dots. The table gives their values.
    mistakes:
      Took 5% false alarms to mean 95% right flags:
        answer: 95
        when: answer >= 88
        feedback: The false alarms are about 5% of *residents*, and residents are many. Count the fish of each kind.

  choice:
    title: Choose
    ask: Which null should the fishery use?
    choices:
      usual:
        say: Beta posterior, because it catches the most strangers
        feedback: You could catch them all by flagging every fish. A catch rate counts only if the false alarms are as promised.
      design:
        say: Whole design, because allowing for the families removes all the bias
        feedback: It removes most. But it flags ${percent(design_alarms)} of residents, so check it against the promise.
      predictive:
        say: Predictive, because its false alarms are nearest to the promise
        right: abs(new_alarms - 0.05) < abs(design_alarms - 0.05)
        feedback: It flags ${percent(new_alarms)} of residents. First keep the promise, then compare catches among the tests that do.

  advice:
    title: Defend your choice
    explain: A manager objects that your null misses strangers that the usual one would catch. What do you reply?
    model: |
      The usual null catches more only by flagging a large share of residents too, so nearly all its flags are false.
      Tests can be compared only at the same false-alarm rate. To catch more, collect more families or more markers.
