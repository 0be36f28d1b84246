import { setFlagsFromString } from 'node:v8';

// A test's process ends before most of V8's optimising pays. NODE_OPTIONS does not take these flags itself.
setFlagsFromString('--interrupt-budget=1000000 --no-turbo-inlining');
