import type { Catalog, Language } from '../../model/language.ts';

const en = {
  heading: (language: Language) =>
    `A reply to send back, in ${{ en: 'English', ja: 'Japanese', zh: 'Chinese' }[language]}:`,
  opening: 'Thank you for the report. This is what it shows, and what to do:',
  closing: 'If it still does not work after that, please send a new report.',
  nothingFound:
    'Thank you for the report. It shows nothing wrong with the connection. Please tell us what you asked your agent, and what it answered.',
  lookingIntoIt: 'We need to look into this further, and will get back to you.',
  sendAgain: 'Thank you for the report. Its end was cut off, so please copy it again and paste all of it.',
};

const ja: typeof en = {
  heading: (language) => `返信用の文面（${{ en: '英語', ja: '日本語', zh: '中国語' }[language]}）：`,
  opening: 'レポートをありがとうございます。次の点をお試しください。',
  closing: 'それでも直らないときは、もう一度レポートをお送りください。',
  nothingFound:
    'レポートをありがとうございます。接続には問題が見つかりませんでした。エージェントに何を頼み、どんな返事があったかを教えていただけますか。',
  lookingIntoIt: 'この点はこちらで調べて、あらためてご連絡します。',
  sendAgain: 'レポートをありがとうございます。途中で切れているようなので、コピーし直して全文を貼り付けてください。',
};

const zh: typeof en = {
  heading: (language) => `可以直接发回的答复（${{ en: '英文', ja: '日文', zh: '中文' }[language]}）：`,
  opening: '报告收到了，谢谢。请按下面的步骤试一试：',
  closing: '如果还是不行，请再发一份新的报告。',
  nothingFound: '报告收到了，谢谢。连接没有发现问题。请告诉我们你对 Agent 说了什么，它又是怎么回答的。',
  lookingIntoIt: '这个问题我们需要再查一查，稍后答复你。',
  sendAgain: '报告收到了，但后半部分被截断了。请重新复制，把全文粘贴过来。',
};

/**
 * Texts for the reply that `doctor --from` drafts for support staff to send to a user who submitted a report. The reply
 * is in the user's language, except for `heading`, which is for the staff.
 */
export const replyMessages: Catalog<typeof en> = { en, ja, zh };
