import { type ReactNode, useId } from 'react';

interface TextBoxProps {
  label: string;
  value: string;
  /** Called on Enter and on leaving the box, since half-typed code means nothing. */
  onChange(value: string): void;
}

/** One line of code. */
export function TextBox({ label, value, onChange }: TextBoxProps): ReactNode {
  const id = useId();
  const commit = (box: HTMLInputElement): void => void (box.value !== value && onChange(box.value));
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        style={{ fontFamily: 'var(--mono)' }}
        defaultValue={value}
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        onBlur={(event) => commit(event.currentTarget)}
        onKeyDown={(event) => event.key === 'Enter' && commit(event.currentTarget)}
      />
    </div>
  );
}
