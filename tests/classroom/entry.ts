// What the tests need of the classroom, bundled to run in Node.

export * from "../../www/api.ts";
export * from "../../www/classroom/exercise.ts";
export * from "../../www/classroom/files.ts";
export * from "../../www/classroom/formula.ts";
export * from "../../www/classroom/gradebook.ts";
export * from "../../www/classroom/hand-in.ts";
export * from "../../www/classroom/judge.ts";
export * from "../../www/classroom/library.ts";
export * from "../../www/classroom/marking.ts";
export * from "../../www/classroom/read-exercise.ts";
export * from "../../www/classroom/rehearse.ts";
export * from "../../www/classroom/variant.ts";
