import { type ReactNode, useId, useState } from 'react';

/** Text to take away: a box to select it in, and a button that copies it. */
export function CopyField({ label, text }: { label: string; text: string }): ReactNode {
  const id = useId();
  const [attempt, setAttempt] = useState<{ text: string; outcome: string }>();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setAttempt({ text, outcome: 'Copied' });
    } catch {
      setAttempt({ text, outcome: 'Blocked: select the text' });
    }
  }
  const lines = text.split('\n').length;
  const box = { id, readOnly: true, value: text };
  return (
    <div className="field copy-field">
      <label htmlFor={id}>{label}</label>
      {lines > 1 ? (
        <textarea {...box} rows={Math.min(lines + 1, 24)} />
      ) : (
        <input {...box} onFocus={(event) => event.target.select()} />
      )}
      <button className="button" aria-live="polite" onClick={() => void copy()}>
        {attempt?.text === text ? attempt.outcome : 'Copy'}
        <span className="visually-hidden"> ({label.toLowerCase()})</span>
      </button>
    </div>
  );
}
