import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { linesIn } from '#server/change/tools/testing/upstreams.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { exampleFolder, exampleIn } from '../testing/doc-examples.ts';

/** Each framework's own scripted model. It calls the tool, and prints what it is told of the call. */
const MODELS = {
  'AI SDK': `
    import { MockLanguageModelV3 } from 'ai/test';
    const usage = { inputTokens: {}, outputTokens: {} };
    const model = new MockLanguageModelV3({
      async doGenerate({ prompt }) {
        const call = { type: 'tool-call', toolCallId: 'c1', toolName: 'save_note', input: JSON.stringify(NOTE) };
        if (prompt.length === 1) return { usage, warnings: [], content: [call], finishReason: { unified: 'tool-calls' } };
        console.log(prompt.at(-1).content[0].output.value);
        return { usage, warnings: [], content: [], finishReason: { unified: 'stop' } };
      },
    });`,
  LangGraph: `
    import { AIMessage } from '@langchain/core/messages';
    import { fakeModel } from '@langchain/core/testing';
    const model = fakeModel()
      .respondWithTools([{ name: 'save_note', args: NOTE }])
      .respond((messages) => (console.log(messages.at(-1).content), new AIMessage('Done')));`,
  'OpenAI Agents': `
    import { setTracingDisabled } from '@openai/agents';
    import { assistantMessage, functionCall, modelResponder, ScriptedModel } from '@openai/agents/testing';
    setTracingDisabled(true);
    const model = new ScriptedModel([
      [functionCall('save_note', NOTE, { callId: 'c1' })],
      modelResponder(({ request }) => (console.log(request.input.at(-1).output.text), [assistantMessage('Done')])),
    ]);`,
};

describe.each(Object.keys(MODELS))('the example for %s in docs/own-tools.md', (framework) => {
  it('is rejected, is restarted while it waits, runs once when approved, and fails closed', async () => {
    const { url, as, decide, stop } = await startTestServer();
    const cwd = exampleFolder();
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const example = exampleIn('own-tools.md', 'js', url, framework);
    writeFileSync(
      join(cwd, 'agent.js'),
      `const NOTE = { text: 'The rate is 4%\\n' };${MODELS[framework]}\n${example}`,
    );
    function start() {
      const child = spawn(process.execPath, ['agent.js'], {
        cwd,
        env: { COUNTERSIGN_TOKEN: 'demo-agent' },
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      onTestFinished(() => void child.kill('SIGKILL'));
      return { child, said: text(child.stdout) };
    }
    const gates = async (query = '') => (await as('approver').read(`/gates${query}`)).items;
    async function openGate() {
      await expect.poll(() => gates('?state=open'), { timeout: 60_000 }).toHaveLength(1);
      return as('approver').read(`/gates/${(await gates('?state=open'))[0].id}`);
    }

    const rejected = start();
    await decide('approver', await openGate(), 'reject', 'It is 5%');
    expect(await rejected.said).toContain('It is 5%');

    const killed = start();
    const gate = await openGate();
    expect(gate).toMatchObject({
      kind: 'tool',
      packet: {
        tool: 'save_note',
        arguments: { text: 'The rate is 4%\n' },
        about: { schema: { required: ['text'] } },
      },
    });
    killed.child.kill('SIGKILL');
    await once(killed.child, 'exit');
    const restarted = start();
    expect(linesIn(cwd, 'notes.txt')).toEqual([]);
    await decide('approver', gate);
    expect(await restarted.said).toBe('Saved\n');
    expect(await gates()).toHaveLength(2);
    expect(JSON.stringify(await as('engineer').read(`/cases/${gate.case_id}/cards`))).toContain(
      'save_note ran in my own process',
    );

    await stop();
    expect(await start().said).toContain('could not check this call, so it did not run');
    expect(linesIn(cwd, 'notes.txt')).toEqual(['The rate is 4%']);
  });
});
