import { useEffect, useState } from 'react';

/** Whether files are being dragged over the page. */
export function useFileDrop(onFiles: (files: File[]) => void): boolean {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      const isTaken = event.defaultPrevented;
      event.preventDefault();
      setIsOver(event.type === 'dragover');
      const files = [...event.dataTransfer.files];
      if (event.type === 'drop' && !isTaken && files.length > 0) onFiles(files);
    }
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, [onFiles]);
  return isOver;
}
