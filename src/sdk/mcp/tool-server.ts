import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { version } from '../../../package.json';

/** Shared, because over HTTP there is a server for each request, and each would build its own. */
const jsonSchemaValidator = new AjvJsonSchemaValidator();

export const toolServer = (instructions: string): Server =>
  new Server(
    { name: 'countersign', version },
    { capabilities: { tools: {} }, instructions, jsonSchemaValidator },
  );
