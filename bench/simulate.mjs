// Simulated files for the cases, made without Riffle.

/**
 * Uniform numbers between zero and one, the same in every run.
 * @returns {() => number}
 */
export function uniforms() {
  let state = 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/**
 * @typedef {object} Shape
 * @property {number} fish In the baseline.
 * @property {number} loci
 * @property {number} sources
 * @property {number} [caught] Fish in the mixture.
 * @property {number} [alleles] At each locus.
 * @property {number} [missing] The share of calls.
 * @property {number} [family] Baseline fish are full sibs in families of this size.
 */

/**
 * @param {Shape} shape
 * @returns {string}
 */
export function describe({ fish, loci, sources, caught, alleles = 2, missing, family }) {
  const [all, markers] = [fish, loci].map((count) => count.toLocaleString("en"));
  return [
    `${all} fish × ${markers} ${alleles === 2 ? "SNPs" : `loci of ${alleles} alleles`} × ${sources} sources`,
    ...(family ? [`families of ${family}`] : []),
    ...(missing ? [`${100 * missing}% missing`] : []),
    ...(caught ? [`${caught.toLocaleString("en")} caught`] : []),
  ].join(", ");
}

/**
 * Tables with one column per locus, from sources about 0.04 apart in Fst.
 * @param {Shape} shape
 * @returns {{ baseline: File, mixture?: File }}
 */
export function genotypeFiles({ fish, loci, sources, caught, alleles = 2, missing = 0.03, family = 1 }) {
  const random = uniforms();
  const ancestral = Array.from({ length: loci * alleles }, () => 0.1 + random());
  const stocks = Array.from({ length: sources }, () => ancestral.map((weight) => weight * (0.25 + random())));
  /** @param {number} source */
  const gamete = (source) => {
    const [weights, drawn] = [stocks[source] ?? [], new Uint8Array(loci)];
    for (let locus = 0, first = 0; locus < loci; locus++, first += alleles) {
      let [left, allele] = [0, 0];
      for (let other = 0; other < alleles; other++) left += weights[first + other] ?? 0;
      for (left *= random(); left > (weights[first + allele] ?? 0) && allele < alleles - 1; allele++)
        left -= weights[first + allele] ?? 0;
      drawn[locus] = allele;
    }
    return drawn;
  };
  const names = alleles === 2 ? ["A", "G"] : Array.from({ length: alleles }, (_, allele) => `${100 + 2 * allele}`);
  const calls = names.map((one) => names.map((other) => `,${one}${alleles === 2 ? "" : "/"}${other}`));
  /**
   * @param {number} count
   * @param {number} siblings
   * @param {(source: number) => string} collection
   */
  const file = (count, siblings, collection) => {
    const lines = [`indiv,collection${Array.from({ length: loci }, (_, locus) => `,L${locus}`).join("")}\n`];
    /** @type {Uint8Array[]} */
    let parents = [];
    for (let index = 0; index < count; index++) {
      const source = Math.floor((index * sources) / count);
      if (index % siblings === 0) parents = Array.from({ length: siblings > 1 ? 4 : 2 }, () => gamete(source));
      /** @param {number} parent @param {number} locus */
      const copy = (parent, locus) => parents[parent + (siblings > 1 && random() < 0.5 ? 2 : 0)]?.[locus] ?? 0;
      const row = Array.from({ length: loci }, (_, locus) =>
        random() < missing ? ",NA" : calls[copy(0, locus)]?.[copy(1, locus)],
      );
      lines.push(`${collection(source)}_${index},${collection(source)}${row.join("")}\n`);
    }
    return new File(lines, "simulated.csv");
  };
  const baseline = file(fish, family, (source) => `source${source}`);
  return caught ? { baseline, mixture: file(caught, 1, () => "catch") } : { baseline };
}
