// What the tests need of the classroom and the decoders, bundled to run in Node.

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
export * from "../../www/classroom/course.ts";
export { Fault } from "../../www/classroom/source.ts";
export { settings } from "../../www/engine/catalogue.ts";
export { core } from "../../www/engine/core.ts";
export * from "../../www/site/link.ts";
export * from "../../www/site/project.ts";
