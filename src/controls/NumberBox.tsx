import type { ReactNode } from 'react';
import { Input, Label, NumberField } from 'react-aria-components';

interface NumberBoxProps {
  label: string;
  value: number;
  min?: number;
  max?: number;
  whole?: boolean;
  onChange(value: number): void;
}

export function NumberBox({ label, value, min, max, whole, onChange }: NumberBoxProps): ReactNode {
  return (
    <NumberField
      className="field"
      value={value}
      minValue={min}
      maxValue={max}
      formatOptions={{ maximumFractionDigits: whole ? 0 : 12 }}
      onChange={(next) => Number.isFinite(next) && onChange(next)}
    >
      <Label>{label}</Label>
      <Input />
    </NumberField>
  );
}
