export const runAction = async (_: object): Promise<number> => 0;
