export const init = (_: object): number => 0;
